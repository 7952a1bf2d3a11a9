"""The screens of the voyage and the daily dive."""
