from revlsp.cli.main import main

main(prog_name="revlsp")
