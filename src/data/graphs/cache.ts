/** One budget for all that a reader keeps in memory. What was used longest ago goes first. */
const budgetBytes = 48 * 2 ** 20;

interface Held {
  bytes: number;
  release(): void;
}

const held = new Set<Held>();
let heldBytes = 0;

/** Like `lazy`, but the value may be dropped and computed again. */
export function cached<V>(compute: () => V, bytesOf: (value: V) => number): () => V {
  let kept: { value: V; entry: Held } | undefined;
  return () => {
    if (!kept) {
      const value = compute();
      kept = { value, entry: { bytes: bytesOf(value), release: () => (kept = undefined) } };
      heldBytes += kept.entry.bytes;
    }
    const { value, entry } = kept;
    held.delete(entry);
    for (const oldest of held) {
      if (heldBytes <= budgetBytes) break;
      held.delete(oldest);
      heldBytes -= oldest.bytes;
      oldest.release();
    }
    held.add(entry);
    return value;
  };
}
