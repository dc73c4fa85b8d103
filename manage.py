#!/usr/bin/env python
from retinue.cli import main

if __name__ == "__main__":
    main()
