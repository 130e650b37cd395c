import { Button, NativeSelect, Table } from '@mantine/core';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import { memo, useState, type ReactNode } from 'react';
import {
  QUANTITIES,
  type Quantity,
  SHAPE_NUMBERS,
  STRIKE_NUMBERS,
  valueIn,
  WAVEFORMS,
} from '../../../model/scenario/quantities.ts';
import type { ScenarioPoint, ScenarioShape } from '../../../model/scenario/schema.ts';
import { fromShown, shownUnit, toShown } from '../../charts/shownUnits.ts';
import { PageControls } from '../../components/PageControls.tsx';
import { RowMenuHeading } from '../../components/RowMenu.tsx';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import { addPoint, movePoint, removePoint, setValue } from '../document/edits.ts';
import type { Edit } from '../document/scenarioDocument.ts';
import { hasStrikes } from '../document/strikes.ts';
import classes from './editor.module.css';
import { useCanEdit, useDocument, useDocumentState, useEdit } from './editorContext.ts';

const PAGE_SIZE = 20;
const NAMES = Object.keys({ ...WAVEFORMS, ...SHAPE_NUMBERS }) as Quantity[];
const STRIKE_NAMES = Object.keys(STRIKE_NUMBERS) as Quantity[];
const HEADINGS: Record<Quantity, string> = {
  ip: 'Ip',
  ne_avg: 'Density',
  p_electrons: 'P electrons',
  p_ions: 'P ions',
  r: 'R',
  z: 'Z',
  a: 'a',
  kappa: 'κ',
  delta_upper: 'δ upper',
  delta_lower: 'δ lower',
  strike_inner_r: 'Inner strike R',
  strike_inner_z: 'Inner strike Z',
  strike_outer_r: 'Outer strike R',
  strike_outer_z: 'Outer strike Z',
};
const WIDTHS: Partial<Record<Quantity, number>> = {
  ne_avg: 122,
  p_electrons: 112,
  p_ions: 84,
  ...Object.fromEntries(STRIKE_NAMES.map((name) => [name, 82])),
};
/** The bounds of a scenario's waveforms, in the units of the page. */
const BOUNDS: Partial<Record<Quantity, { min: number; max: number }>> = {
  ip: { min: 0.0005, max: 100 },
  ne_avg: { min: 0.001, max: 10_000 },
  p_electrons: { min: 0, max: 10_000 },
  p_ions: { min: 0, max: 10_000 },
};
const X_POINTS = ['', 'none', 'lower', 'upper', 'both'];

/** Gives each point's row a key, which it keeps when its time is typed anew, so that the focus stays in it. */
class RowKeys {
  readonly #byTime = new Map<number, number>();
  #count = 0;

  of(time: number): number {
    if (!this.#byTime.has(time)) this.#byTime.set(time, this.#count++);
    return this.#byTime.get(time)!;
  }

  move(from: number, to: number): void {
    this.#byTime.set(to, this.of(from));
    if (to !== from) this.#byTime.delete(from);
  }
}

interface RowProps {
  point: ScenarioPoint;
  keys: RowKeys;
  showsStrikes: boolean;
}

const heading = (name: Quantity): ReactNode => (
  <Table.Th key={name} title={QUANTITIES[name].label} w={WIDTHS[name]}>
    {HEADINGS[name]} {QUANTITIES[name].unit && `(${shownUnit(QUANTITIES[name])})`}
  </Table.Th>
);

const Row = memo(function Row({ point, keys, showsStrikes }: RowProps) {
  const document = useDocument();
  const edit = useEdit();
  const readOnly = !useCanEdit();
  const { time } = point;
  const isTaken = (other: number): boolean =>
    other !== time && document.state.content.points.some((one) => one.time === other);

  function cell(name: Quantity): ReactNode {
    const measure = QUANTITIES[name];
    const value = valueIn(point, name);
    const set = (shown: number): Edit => setValue([time], name, fromShown(measure, shown));
    return (
      <Table.Td key={name}>
        <NumberField
          size="xs"
          aria-label={`${measure.label} at ${time} s`}
          readOnly={readOnly}
          {...BOUNDS[name]}
          value={value && toShown(measure, name === 'ip' ? Math.abs(value) : value)}
          validate={(shown) => document.refusal(set(shown))}
          onChange={(shown) => edit(set(shown))}
          onClear={() => edit(setValue([time], name, undefined))}
        />
      </Table.Td>
    );
  }

  return (
    <Table.Tr>
      <Table.Td>
        <NumberField
          size="xs"
          aria-label={`Time of the point at ${time} s`}
          readOnly={readOnly}
          min={0}
          value={time}
          validate={(to) =>
            isTaken(to) ? 'Another point has this time' : document.refusal(movePoint(time, to))
          }
          onChange={(to) => {
            keys.move(time, to);
            edit(movePoint(time, to));
          }}
        />
      </Table.Td>
      {NAMES.map(cell)}
      <Table.Td>
        <NativeSelect
          size="xs"
          aria-label={`X-points at ${time} s`}
          disabled={readOnly}
          data={X_POINTS}
          value={point.shape?.x_points ?? ''}
          onChange={({ currentTarget }) =>
            edit(
              setValue(
                [time],
                'x_points',
                (currentTarget.value || undefined) as ScenarioShape['x_points'],
              ),
            )
          }
        />
      </Table.Td>
      {showsStrikes && STRIKE_NAMES.map(cell)}
      {!readOnly && (
        <Table.Td>
          <IconButton
            label={`Remove the point at ${time} s`}
            icon={IconTrash}
            onClick={() => edit(removePoint(time))}
          />
        </Table.Td>
      )}
    </Table.Tr>
  );
});

export const PointTable = memo(function PointTable() {
  const points = useDocumentState(({ content }) => content.points);
  const showsStrikes = useDocumentState(({ content }) => hasStrikes(content));
  const canEdit = useCanEdit();
  const [keys] = useState(() => new RowKeys());
  const [wantedPage, setPage] = useState(1);
  const pages = Math.ceil(points.length / PAGE_SIZE);
  const page = Math.min(wantedPage, pages);
  return (
    <>
      <Table.ScrollContainer minWidth={showsStrikes ? 1290 : 980} type="native">
        <Table
          className={classes.points}
          horizontalSpacing={3}
          verticalSpacing={2}
          withRowBorders={false}
          layout="fixed"
        >
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Time (s)</Table.Th>
              {NAMES.map(heading)}
              <Table.Th w={88}>X-points</Table.Th>
              {showsStrikes && STRIKE_NAMES.map(heading)}
              {canEdit && <RowMenuHeading />}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {points.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((point) => (
              <Row key={keys.of(point.time)} {...{ point, keys, showsStrikes }} />
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <PageControls pages={pages} page={page} onChange={setPage} />
    </>
  );
});

export function AddPointButton({ time }: { time: number }): ReactNode {
  const edit = useEdit();
  const isTaken = useDocumentState(({ content }) =>
    content.points.some((point) => point.time === time),
  );
  return (
    useCanEdit() && (
      <Button
        size="xs"
        variant="default"
        leftSection={<IconPlus size={15} />}
        disabled={isTaken}
        onClick={() => edit(addPoint(time))}
      >
        Add a point at the cursor
      </Button>
    )
  );
}
