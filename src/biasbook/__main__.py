from biasbook.cli import main

main()
