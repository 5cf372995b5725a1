from proeftijd.cli import main

main()
