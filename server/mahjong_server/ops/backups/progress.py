"""Progress bars, drawn only when stderr is a terminal."""

from collections.abc import Iterable, Iterator

from tqdm import tqdm

from mahjong_server.ops.backups.archive import RowBatch


def with_progress(batches: Iterable[RowBatch], doing: str, rows: int) -> Iterator[RowBatch]:
    with tqdm(desc=doing, total=rows, unit=" rows", unit_scale=True, disable=None) as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch.rows))
