import "./storage.css";
import { useEffect, useState } from "preact/hooks";
import { OpenFile, saveFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import type { Item, List } from "./lists";

interface Props {
  list: List;
  /** The item that the screen shows. */
  current?: Item;
  /** It starts unfolded, unless it is empty. */
  unfolds?: boolean;
  onOpen(item: Item): void;
  onDelete?(item: Item): void;
}

const dateOf = (time: number) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** The stored games or designs, to open, delete, or keep in a file. */
export function ListPanel({ list, current, unfolds, onOpen, onDelete }: Props) {
  const [items, setItems] = useState(() => list.items());
  const [isUnfolded] = useState(unfolds && items.length + list.deleted.length > 0);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    setItems(list.items());
    return list.watch(() => setItems(list.items()));
  }, [list]);
  const [nouns, lastDeleted] = [`${list.noun}s`, list.deleted.at(-1)];

  function remove(item: Item) {
    list.remove(item);
    onDelete?.(item);
  }

  function addFile(text: string) {
    list.addFile(text);
    setProblem(undefined);
  }

  const row = (item: Item) => {
    const { title, about, time } = item.entry;
    const facts = [about, time > 0 && dateOf(time), item.isUnstored && "not stored"];
    return (
      <li key={item}>
        <button type="button" aria-current={item === current} onClick={() => onOpen(item)}>
          <b>{title}</b> <small>{facts.filter(Boolean).join(" · ")}</small>
        </button>
        <button type="button" aria-label={`Delete ${title}`} onClick={() => remove(item)}>
          Delete
        </button>
      </li>
    );
  };

  return (
    <details class="panel saved" open={isUnfolded}>
      <summary>
        Your {nouns} ({items.length})
      </summary>
      <div class="stack">
        {items.length > 0 && <ul>{items.map(row)}</ul>}
        {lastDeleted && (
          <div class="row" role="status">
            <span>Deleted {lastDeleted.title}.</span>
            <button type="button" onClick={() => list.restoreDeleted()}>
              Restore
            </button>
          </div>
        )}
        <small>
          A browser may erase them: Safari does after seven days without a visit. A file keeps them,
          and carries them to another device.
        </small>
        <Problem message={problem} />
        <div class="row">
          <button
            type="button"
            disabled={items.length === 0}
            onClick={() => saveFile(`kings-${nouns}.json`, list.toFile())}
          >
            Save all to a file
          </button>
          <OpenFile onOpen={addFile} onProblem={setProblem}>
            Add from a file
          </OpenFile>
        </div>
      </div>
    </details>
  );
}

/** Says so if an item's last change was not stored, or was stored as a copy. */
export function StorageNotice({ list, item }: { list: List; item?: Item }) {
  if (!item?.isUnstored && !item?.isCopy) return null;
  const { noun } = list;
  return (
    <p class="notice" role="status">
      {item.isUnstored
        ? `This browser will not store the ${noun}, so it lasts only until this tab is closed or reloaded. Under “Your ${noun}s”, save it to a file, or delete others to make room.`
        : `Another tab has gone on with this ${noun}, so this is now a copy. Both are under “Your ${noun}s”.`}
    </p>
  );
}
