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
