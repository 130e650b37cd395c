import { LRUCache } from 'lru-cache';

/** All the arrays that a reader thread keeps in memory share this one budget. */
const MAX_CACHED_BYTES = 48 * 2 ** 20;

const cache = new LRUCache<object, object>({ maxSize: MAX_CACHED_BYTES });

/** Works like `lazy`, except that the value may be dropped to make room and then computed again. */
export function cached<V extends object>(compute: () => V, bytesOf: (value: V) => number): () => V {
  const key = {};
  return () => {
    const kept = cache.get(key) as V | undefined;
    if (kept) return kept;
    const value = compute();
    // A value larger than the whole budget is kept alone, or each use would read it all again.
    cache.set(key, value, { size: Math.max(1, Math.min(bytesOf(value), MAX_CACHED_BYTES)) });
    return value;
  };
}
