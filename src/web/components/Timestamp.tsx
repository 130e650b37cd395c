import type { ReactNode } from 'react';

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param time ISO 8601. It is shown in the user's own locale and zone. */
export function Timestamp({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} style={{ whiteSpace: 'nowrap' }}>
      {FORMAT.format(new Date(time))}
    </time>
  );
}
