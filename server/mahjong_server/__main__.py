import gc

gc.disable()  # Loading makes no garbage, and looking for some would slow the game's launch.
from mahjong_server.cli import main  # noqa: E402

gc.freeze()
gc.enable()
main()
