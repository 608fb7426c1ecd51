import { MapPin } from "lucide";
import { ICONS } from "../../board/icons";
import type { Icon, NewProp, View } from "../../net/generated";
import { PROP_KINDS } from "../../state/props";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { SvgIcon } from "../../ui/icon";
import { Menu, Tick, Words } from "../../ui/plain-fields";
import { CheckFields, DifficultyMenu, PinFields } from "../../ui/scenery-fields";
import { SegmentedControl } from "../../ui/segmented-control";

const KINDS = (Object.keys(PROP_KINDS) as (keyof typeof PROP_KINDS)[]).map((kind) => [kind, kind] as const);
const PROP_ICONS: Icon[] = [
  "terminal",
  "lever",
  "crate",
  "key",
  "document",
  "item",
  "chip",
  "power",
  "blast",
  "heal",
  "gun",
  "person",
  "flag",
  "star",
];

export function PropsTool({ view }: { view: View }) {
  const { props } = useSeatState().toolbox;
  const [prop, pin] = [props.prop.value, props.pin.value];
  if (!prop && !pin) {
    return (
      <>
        <SegmentedControl
          label="Place a"
          choices={KINDS}
          value={props.kind.value}
          onChange={(kind) => (props.kind.value = kind)}
        />
        <Placed view={view} />
      </>
    );
  }
  return (
    <>
      <div class="row even">
        <button type="button" onClick={() => props.choose(null)}>
          Done
        </button>
        <button
          type="button"
          aria-pressed={props.moving.value}
          onClick={() => (props.moving.value = !props.moving.value)}
        >
          Move
        </button>
        <button type="button" onClick={() => props.remove()}>
          Remove
        </button>
      </div>
      {props.moving.value && <p class="note">Click where it goes.</p>}
      {prop && <PropFields key={prop.id} prop={prop} view={view} />}
      {pin && (
        <PinFields
          key={String(pin.at)}
          pin={pin}
          onChange={(change) => void props.savePin({ ...pin, ...change })}
        />
      )}
    </>
  );
}

function Placed({ view }: { view: View }) {
  const { toolbox, renderer } = useSeatState();
  const rows = [
    ...view.items
      .filter((item) => item.is_prop)
      .map((item) => ({ ...item, chosen: item.id, icon: ICONS[item.icon] })),
    ...view.board.pins.map(({ at, title }) => ({ at, chosen: at, name: title || "Note", icon: MapPin })),
  ];
  return (
    <div class="placed">
      {rows.map(({ at, chosen, name, icon }) => (
        <button
          key={String(chosen)}
          type="button"
          class="quiet"
          onClick={() => {
            toolbox.props.choose(chosen);
            renderer.value?.reveal(at);
          }}
        >
          <SvgIcon icon={icon} />
          <span>{name}</span>
        </button>
      ))}
    </div>
  );
}

function PropFields({ prop, view }: { prop: NewProp; view: View }) {
  const { props } = useSeatState().toolbox;
  const set = (change: Partial<NewProp>) => void props.saveProp({ ...prop, ...change });
  const carriers = Object.values({ ...view.units, ...view.pilots }).map(
    ({ id, name }) => [id, name] as const,
  );
  return (
    <>
      <Words
        label="Name"
        value={prop.name}
        maxLength={80}
        onChange={(name) => set({ name: name.trim() || "Prop" })}
      />
      <fieldset class="icon-choices" aria-label="Icon">
        {PROP_ICONS.map((icon) => (
          <button
            key={icon}
            type="button"
            class="quiet"
            title={titled(icon)}
            aria-label={titled(icon)}
            aria-pressed={icon === prop.icon}
            onClick={() => set({ icon })}
          >
            <SvgIcon icon={ICONS[icon]} />
          </button>
        ))}
      </fieldset>
      <Tick
        label="Can be carried"
        value={prop.portable}
        onChange={(portable) => set({ portable, carrier: portable ? prop.carrier : null })}
      />
      {(prop.portable || prop.carrier) && (
        <Menu<string | null>
          label="Carried by"
          choices={[[null, "Nobody"], ...carriers]}
          value={prop.carrier}
          onChange={(carrier) => set({ carrier })}
        />
      )}
      <Tick label="Hidden from the players" value={prop.hidden} onChange={(hidden) => set({ hidden })} />
      {prop.hidden && (
        <Tick
          label="A search can find it"
          value={prop.find !== null}
          onChange={(can) => set({ find: can ? "normal" : null })}
        />
      )}
      {prop.hidden && prop.find !== null && (
        <DifficultyMenu label="To find by searching" value={prop.find} onChange={(find) => set({ find })} />
      )}
      <Words
        label="Action that uses it"
        value={prop.use}
        maxLength={40}
        note="Such as Hack or Open. Empty, it cannot be used."
        onChange={(use) => set({ use: use.trim() })}
      />
      {prop.use && (
        <>
          <CheckFields value={prop.check} onChange={(check) => set({ check })} />
          <Tick label="Works only once" value={prop.once} onChange={(once) => set({ once })} />
          <Words
            label="What its user learns"
            value={prop.says}
            maxLength={1000}
            rows={2}
            onChange={(says) => set({ says })}
          />
        </>
      )}
      {prop.used_by.length > 0 && (
        <button type="button" onClick={() => set({ used_by: [] })}>
          Used by {prop.used_by.join(" and ")}: reset
        </button>
      )}
    </>
  );
}
