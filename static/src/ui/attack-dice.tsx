import { DIE_COLOURS, dieShape, neededText, shownFaces } from "../board/die-shapes";
import type { Roll, RollView } from "../net/generated";

function Dice({ dice, colour }: { dice: Roll; colour: string }) {
  const { outline, facets } = dieShape(dice.sides);
  return (
    <>
      {shownFaces(dice).map((face, index) => (
        <svg key={index} viewBox="-12.5 -12.5 25 25" aria-hidden="true">
          <path class="outline" d={outline} fill={colour} />
          <path class="facets" d={facets} />
          <text y="4.4">{face}</text>
        </svg>
      ))}
    </>
  );
}

const spoken = ({ faces, sides }: Roll) => `${faces.join(" + ")} on d${sides}`;

/** An attack's dice and the number that they needed, as on the board. */
export function AttackDice({ roll }: { roll: RollView }) {
  const rolled = `Rolled ${spoken(roll.dice)}${roll.defence ? ` against ${spoken(roll.defence)}` : ""}`;
  const label = `${[rolled, neededText(roll)].filter(Boolean).join(", ")}. ${roll.verdict}.`;
  return (
    <span class="attack-dice" role="img" aria-label={label} title={label}>
      <span>
        <Dice dice={roll.dice} colour={DIE_COLOURS[roll.outcome]} />
        {roll.defence && <small>vs</small>}
        {roll.defence && <Dice dice={roll.defence} colour={DIE_COLOURS.defence} />}
      </span>
      <small>{neededText(roll)}</small>
    </span>
  );
}
