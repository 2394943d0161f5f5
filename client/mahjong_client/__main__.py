from mahjong_client.cli import main

main()
