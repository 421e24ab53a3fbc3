"""The gettext catalogues, which `kibitz.i18n` reads, and the tools that keep them complete."""
