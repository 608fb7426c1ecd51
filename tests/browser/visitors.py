"""Someone on the site's own pages. Every link opened, field filled, click and drag counts as one action."""

from playwright.sync_api import expect

from tests.browser.seats import DESKTOP, PHONE, Seat

PASSWORD = "amber lantern orbit"


class Visitor(Seat):
    def __init__(self, table, *, phone=False):
        context = table.browser.new_context(**(PHONE if phone else DESKTOP), reduced_motion="reduce")
        super().__init__(context.new_page(), touch=phone)
        table.seats.append(self)
        self.server = table.server

    def settle(self):
        self.page.wait_for_load_state()
        return self

    def open(self, address):
        self.clicks += 1
        self.page.goto(address if "://" in address else self.server.url + address)
        return self

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def fill(self, label, text):
        self.clicks += 1
        self.field(label).fill(text)
        return self

    def select(self, label, option):
        self.clicks += 1
        self.field(label).select_option(label=option)
        return self

    def follow(self, name):
        with self.page.expect_navigation():
            return self.press(self.page.get_by_role("link", name=name, exact=True).first)

    def submit(self, name, *, confirm=False):
        """Press a button that leads to another page."""
        with self.page.expect_navigation():
            self.press(self.page.get_by_role("button", name=name, exact=True).first)
            if confirm:
                self.page.locator("dialog .caution").click()
        return self

    def at_table(self):
        """The same page as a `Seat`, whose actions wait for the table's answers. It counts its own."""
        seat = Seat(self.page, touch=self.touch)
        return seat.settle()

    def finds(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        return self

    def set_up(self, game, name="Dust and Ashes"):
        self.open(self.server.links["set-up"]).fill("Username", "morgan").fill("Password", PASSWORD)
        self.submit("Create account").fill("Campaign name", name).press(self.field(game))
        return self.submit("Create campaign")

    def copy_invite(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press(self.page.get_by_role("button", name="Copy Invite link")).finds("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def join(self, invite, name):
        return self.open(invite).fill("Your name", name).submit("Join").finds("Between fights")


def drag_in(seat, name, place):
    """Drag a unit from the Add tool onto the map. Returns the units that this made."""
    before = set(seat.view["units"])
    point = seat.point(place)
    seat.page.locator(".roster-units button", has=seat.page.get_by_text(name, exact=True)).first.hover()
    seat.page.mouse.down()
    seat.page.mouse.move(*point, steps=3)
    seat.page.mouse.up()
    seat.clicks += 1
    seat.until(lambda view: set(view["units"]) - before)
    return [unit for key, unit in seat.view["units"].items() if key not in before]
