/** Computes each key's value once. If the computation throws, the next call tries again. */
export function memoised<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** Computes a value when it is first asked for. */
export function lazy<V>(compute: () => V): () => V {
  const remembered = memoised<void, V>(compute);
  return () => remembered();
}

/** Works like `memoised`, except that a value lives only as long as its key. */
export function perObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}
