import type { ReactNode } from 'react';

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Shows an ISO 8601 time in the user's own locale and time zone. */
export function Timestamp({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} style={{ whiteSpace: 'nowrap' }}>
      {FORMAT.format(new Date(time))}
    </time>
  );
}
