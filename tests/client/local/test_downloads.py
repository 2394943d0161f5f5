from mahjong_client.local import downloads


def test_files_go_to_the_downloads_folder_unless_a_data_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("MAHJONG_DATA_DIR")
    monkeypatch.setattr(downloads, "user_downloads_path", lambda: tmp_path / "Downloads")
    downloads.save_download("../board.csv", b"rank")
    assert (tmp_path / "Downloads" / "board.csv").read_bytes() == b"rank"
