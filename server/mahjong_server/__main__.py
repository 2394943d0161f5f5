from mahjong_server.cli import main

main()
