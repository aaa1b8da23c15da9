"""The bundled worlds: rules and data, written against the sdk alone."""
