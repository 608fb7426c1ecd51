"""The views, forms and addresses of every page. There are no models here."""
