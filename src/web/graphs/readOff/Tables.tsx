import { memo, type CSSProperties, type ReactNode } from 'react';
import type {
  CursorReading,
  LineLabel,
  StatisticsReading,
} from '../../../plot/readOff/readings.ts';
import { amount, scopeText, slopeUnit, withoutRounding } from './amounts.ts';
import classes from './readOff.module.css';

interface Cell {
  text: string;
  title?: string;
}

interface TableProps {
  label: string;
  headings: string[];
  rows: { line: LineLabel; cells: Cell[] }[];
}

function Table({ label, headings, rows }: TableProps): ReactNode {
  return (
    <table
      className={classes.table}
      aria-label={label}
      style={{ '--count': headings.length - 1 } as CSSProperties}
    >
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ line, cells }, row) => (
          <tr key={row}>
            <th scope="row">
              <span className={classes.swatch} style={{ background: line.colour }} />
              {line.name}
            </th>
            {cells.map(({ text, title }, column) => (
              <td key={column} title={title} data-heading={headings[column + 1]}>
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const StatisticsTable = memo(function StatisticsTable({
  reading: { heading, rows },
}: {
  reading: StatisticsReading;
}): ReactNode {
  const width = heading.range[1] - heading.range[0];
  function cellsOf(row: StatisticsReading['rows'][number]): Cell[] {
    const size = Math.max(Math.abs(row.min ?? 0), Math.abs(row.max ?? 0));
    const spread = withoutRounding((row.max ?? 0) - (row.min ?? 0), size)!;
    const title = `From ${row.count.toLocaleString('en')} ${row.count === 1 ? 'sample' : 'samples'}`;
    const extreme = (value: number | null, place: number | null): Cell => ({
      text: amount(value, row.unit, spread),
      title: place === null ? title : `At ${amount(place, row.xUnit, width / 1e4)}`,
    });
    return [
      { text: amount(withoutRounding(row.mean, size), row.unit, spread), title },
      { text: amount(row.rms, row.unit, spread), title },
      extreme(row.min, row.x_at_min),
      extreme(row.max, row.x_at_max),
      { text: amount(withoutRounding(row.slope, size / width), slopeUnit(row)), title },
    ];
  }
  return (
    <Table
      label="Statistics"
      headings={[scopeText(heading), 'Mean', 'RMS', 'Min', 'Max', 'Slope']}
      rows={rows.map((line) => ({ line, cells: cellsOf(line) }))}
    />
  );
});

export function CursorTable({ reading: { heading, rows } }: { reading: CursorReading }): ReactNode {
  function cellsOf({ values: [a, b], unit }: CursorReading['rows'][number]): Cell[] {
    const change = a === null || b === null ? null : withoutRounding(b - a, Math.abs(a));
    return [a, b, change].map((value) => ({ text: amount(value, unit, change ?? 0) }));
  }
  return (
    <Table
      label="Values at the cursors"
      headings={[heading.frame ? `Cursors, at ${heading.frame}` : 'Cursors', 'A', 'B', 'B − A']}
      rows={rows.map((line) => ({ line, cells: cellsOf(line) }))}
    />
  );
}
