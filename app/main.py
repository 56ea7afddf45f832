"""What `panel serve app` runs, once for each visitor."""

from bueg_app.shell import dashboard

dashboard().servable()
