"""Props in a view: on the map, and on their carriers' cards."""

from msgspec.structs import replace

from combat.engine.display import Badge
from combat.engine.handling.props import holder
from combat.engine.prop_definition import described
from combat.engine.scene import Scene
from combat.engine.state import Item, S
from combat.projection.audiences import Audience
from combat.projection.views import ItemView, UnitView


def item_view(scene: Scene[S], item: Item, audience: Audience) -> ItemView:
    if not item.is_prop:
        return ItemView(item.name, item.at, item.icon)
    carrier = holder(scene, item)
    return ItemView(
        name=item.name,
        at=carrier.at if carrier else item.at,
        icon=item.icon,
        id=item.id,
        is_prop=True,
        use="" if item.once and item.used_by else item.use,
        portable=item.portable,
        carrier=carrier.id if carrier else None,
        secrets=described(item) if audience.is_gm else None,
    )


def with_carried_props(scene: Scene[S], units: dict[str, UnitView]) -> dict[str, UnitView]:
    for item in scene.state.items:
        if (carrier := holder(scene, item)) is not None:
            hint = "It carries this, which the players do not know." if item.hidden else "It carries this."
            view = units[carrier.id]
            badges = (Badge(item.name, item.icon, "info", hint), *view.card.badges)
            units[carrier.id] = replace(view, card=replace(view.card, badges=badges))
    return units
