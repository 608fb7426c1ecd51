import { Plus } from "lucide";
import { SvgIcon } from "../ui/icon";

export function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" class="small" onClick={onClick}>
      <SvgIcon icon={Plus} />
      Add {label}
    </button>
  );
}
