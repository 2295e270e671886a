#!/usr/bin/python3
"""A WebKit window for WebKitWebDriver, which keeps its storage in a folder.

Usage: webkit_host.py PROFILE
WebKit's own MiniBrowser forgets everything when it is automated. This needs the system's Python,
with python3-gi and gir1.2-webkit2-4.1. The page's console is written to the standard output.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2


def main(profile):
    storage = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=profile)
    context = WebKit2.WebContext(website_data_manager=storage)
    context.set_preferred_languages(["en-GB"])
    context.set_automation_allowed(True)
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    settings = view.get_settings()
    settings.set_enable_write_console_messages_to_stdout(True)
    settings.set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
    view.connect("close", Gtk.main_quit)

    def introduce(_, session):
        application = WebKit2.ApplicationInfo()
        application.set_name("MiniBrowser")
        session.set_application_info(application)
        session.connect("create-web-view", lambda _: view)

    context.connect("automation-started", introduce)
    window = Gtk.Window(default_width=1200, default_height=800, child=view)
    window.show_all()
    Gtk.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
