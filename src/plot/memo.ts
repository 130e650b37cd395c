/** Remembers the latest result for each subject, for as long as the subject and the other arguments last. */
export function memoise<Subject extends object, Rest extends unknown[], Result>(
  compute: (subject: Subject, ...rest: Rest) => Result,
): (subject: Subject, ...rest: Rest) => Result {
  const results = new WeakMap<Subject, { rest: Rest; result: Result }>();
  return (subject, ...rest) => {
    const known = results.get(subject);
    if (known?.rest.every((value, i) => Object.is(value, rest[i]))) return known.result;
    const result = compute(subject, ...rest);
    results.set(subject, { rest, result });
    return result;
  };
}
