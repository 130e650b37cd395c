import { TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { formatNumber, formatUnit } from '../../../plot/axis/quantity.ts';
import { changeWall } from './navigation.ts';
import { parseTimes } from './parseTimes.ts';

/** Lists the times of the panels, and takes new ones. */
export function TimesField({ times, unit }: { times: number[]; unit: string }): ReactNode {
  const resolution = (Math.max(...times) - Math.min(...times)) / 1e4 || Infinity;
  const shown = times.map((time) => formatNumber(time, resolution)).join(', ');
  const [text, setText] = useState(shown);
  const [error, setError] = useState<string>();
  function commit(): void {
    if (text === shown) return;
    const parsed = parseTimes(text);
    if ('error' in parsed) setError(parsed.error);
    else changeWall(parsed);
  }
  function edit(next: string): void {
    setText(next);
    setError(undefined);
  }
  return (
    <>
      <label htmlFor="wall-times">Times</label>
      <TextInput
        id="wall-times"
        size="xs"
        flex={1}
        value={text}
        error={!!error}
        data-mantine-stop-propagation={text !== shown || undefined}
        onChange={(event) => edit(event.currentTarget.value)}
        onBlur={commit}
        onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && edit(shown))}
      />
      <span>{formatUnit(unit)}</span>
      {error && <span role="alert">{error}</span>}
    </>
  );
}
