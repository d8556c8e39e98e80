from dbrec.cli import main

main()
