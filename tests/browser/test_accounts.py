"""The account page: passwords, other GMs and open sign-up."""

from playwright.sync_api import expect

from tests.browser.visitors import PASSWORD, Visitor


def make_account(visitor, name):
    return visitor.fill("Username", name).fill("Password", PASSWORD).submit("Create account")


def test_a_changed_password_replaces_the_old_one(open_table):
    gm, new = Visitor(open_table()).set_up("Lancer").open("/account/"), "violet anchor meadow"
    gm.fill("Old password", PASSWORD).fill("New password", new).fill("New password again", new)
    gm.submit("Change password").open("/account/").submit("Sign out").open("/sign-in/")
    gm.fill("Username", "morgan").fill("Password", PASSWORD).submit("Sign in")
    expect(gm.page.get_by_role("heading", name="Sign in")).to_be_visible()
    gm.fill("Password", new).submit("Sign in").finds("Dust and Ashes")


def test_access_ends_on_open_tables_and_behind_the_back_button(open_table):
    table, new = open_table(), "violet anchor meadow"
    laptop = Visitor(table).set_up("Lancer").follow("Lobby").finds("Between fights")
    phone = Visitor(table, phone=True).open(laptop.page.url)
    phone.fill("Username", "morgan").fill("Password", PASSWORD).submit("Sign in").finds("Between fights")

    tab = laptop.page.context.new_page()
    tab.goto(f"{table.server.url}/account/")
    for label, text in (("Old password", PASSWORD), ("New password", new), ("New password again", new)):
        tab.get_by_label(label, exact=True).fill(text)
    with laptop.page.expect_navigation():
        tab.get_by_role("button", name="Change password").click()
    phone.finds("For GMs. Players just open their link.")
    laptop.finds("Between fights")

    laptop.open("/account/").submit("Sign out").finds("You are signed out")
    for _ in range(2):
        laptop.page.go_back()
        laptop.finds("For GMs. Players just open their link.")

    # Playwright turns off the browser's memory of pages, so the event of a return from there is sent by hand.
    tab.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()


def test_other_gms_come_by_invitation_or_while_sign_up_is_open(open_table):
    table = open_table()
    owner = Visitor(table).set_up("Lancer").open("/account/").submit("Invite a GM")
    invited = make_account(Visitor(table, phone=True).open(owner.field("GM invitation").input_value()), "kit")
    expect(invited.field("Campaign name")).to_be_visible()
    assert "Dust and Ashes" not in invited.page.content()

    stranger = Visitor(table).open("/sign-in/")
    expect(stranger.page.get_by_role("link", name="Make an account")).to_have_count(0)
    owner.submit("Open sign-up", confirm=True)
    make_account(stranger.open("/sign-in/").follow("Make an account"), "robin")
    owner.submit("Close sign-up").finds("Sign-up is closed").finds("kit").finds("robin")
