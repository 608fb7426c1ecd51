import { batch, computed, signal } from "@preact/signals";
import { sameHex } from "../board/hexes";
import type { PointerTarget } from "../board/renderer";
import type { Choice } from "../net/generated";
import type { Table } from "./table";

/** Answers the open prompt: by a button, a number key, or pointing at the board. */
export class Answering {
  /** Whether the answer is to become a standing order. */
  readonly remember = signal(false);
  readonly busy = signal(false);
  private readonly pointedId = signal<string | null>(null);

  /** The prompt's choices, if this seat can answer it. */
  private readonly choices = computed(() => {
    const prompt = this.table.view.value?.prompt;
    return prompt?.token && this.table.commands(this.table.unit(prompt.unit)) ? prompt.choices : [];
  });
  readonly buttons = computed(() => this.choices.value.filter((choice) => choice.label));
  readonly hexes = computed(() => this.choices.value.flatMap(({ at }) => (at ? [at] : [])));
  /** A choice that has been pointed at once, and waits for a second tap. */
  readonly pointed = computed(() => this.choices.value.find(({ id }) => id === this.pointedId.value) ?? null);

  constructor(private readonly table: Table) {
    computed(() => table.view.value?.prompt?.token).subscribe(() =>
      batch(() => {
        this.remember.value = false;
        this.busy.value = false;
        this.pointedId.value = null;
      }),
    );
  }

  async answer({ id }: Choice): Promise<void> {
    const token = this.table.view.value?.prompt?.token;
    if (this.busy.value) return;
    this.busy.value = true;
    if (!(await this.table.send({ do: "answer", choice: id, token, remember: this.remember.value })))
      this.busy.value = false;
  }

  /** Returns whether there is a choice there. A finger, or a GM who answers for a player, points twice. */
  point({ hex, unit, touch }: PointerTarget): boolean {
    const places = [hex, this.table.unit(unit)?.at ?? hex];
    const [choice] = places.flatMap((place) =>
      this.choices.value.filter(({ at }) => at && sameHex(at, place)),
    );
    if (!choice) return false;
    const isSure = choice === this.pointed.value || (!touch && this.table.awaited.value === "prompt");
    if (isSure) void this.answer(choice);
    else this.pointedId.value = choice.id;
    return true;
  }
}
