from kozyr.cli.main import main

main(prog_name="kozyr")
