"""Every page and sheet, described as parts for Kivy and the browser to draw. Start at `app`."""
