"""Charts, take-home pages, print sheets and exports."""
