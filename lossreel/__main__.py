from lossreel.cli import main

main()
