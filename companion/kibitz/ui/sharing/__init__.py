"""Adding a phone or tablet: the sheet with the QR code, and the look that the pages borrow."""
