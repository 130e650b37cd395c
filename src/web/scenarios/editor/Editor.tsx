import { Group, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { DesignBasis } from '../../../model/api/scenarios.ts';
import { settledTime } from '../../../model/scenario/flatTop.ts';
import { durationOf } from '../../../model/scenario/quantities.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';
import { roundFigure, toDigits } from '../../../physics/numerics/rounding.ts';
import { ErrorAlert } from '../../components/ErrorAlert.tsx';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { useDesign } from '../design/useDesign.ts';
import { Section } from '../Section.tsx';
import { CircuitCharts } from './CircuitCharts.tsx';
import { CrossSection } from './CrossSection.tsx';
import classes from './editor.module.css';
import { useCanEdit, useDocumentState } from './editorContext.ts';
import { EditorHeader } from './EditorHeader.tsx';
import { LastRun } from './LastRun.tsx';
import { MarginCharts } from './MarginCharts.tsx';
import { AddPointButton, PointTable } from './PointTable.tsx';
import { SaveFault } from './SaveState.tsx';
import { Settings } from './Settings.tsx';
import type { Cursor } from './TimeChart.tsx';
import { Timeline } from './Timeline.tsx';
import { useDesignRun } from './useDesignRun.ts';
import { Shortfalls, Verdict } from './Verdict.tsx';

/** The cursor starts inside the flat top and on no point, where a drag changes the whole flat top. */
function firstCursorTime(scenario: Scenario): number {
  const settled = settledTime(scenario);
  const before = scenario.points.findLast(({ time }) => time < settled)?.time ?? 0;
  return toDigits((before + settled) / 2, 3);
}

function useCursor(scenario: Scenario): Cursor {
  const [time, moveTo] = useState(() => firstCursorTime(scenario));
  const duration = durationOf(scenario);
  return {
    time: Math.min(time, duration),
    duration,
    stops: [0, ...scenario.points.map((point) => point.time)],
    moveTo,
  };
}

export function Editor({ id, basis }: { id: string; basis: DesignBasis }): ReactNode {
  const scenario = useDocumentState(({ content }) => content);
  const canEdit = useCanEdit();
  const design = useDesign(basis, scenario);
  const designRun = useDesignRun();
  const cursor = useCursor(scenario);
  const { margins } = design;
  const cursorField = (
    <NumberField
      label="Cursor"
      className={classes.cursorField}
      size="xs"

      unit="s"
      min={0}
      max={cursor.duration}
      step={roundFigure(cursor.duration / 100)}
      value={cursor.time}
      onChange={cursor.moveTo}
    />
  );
  return (
    <>
      <EditorHeader {...{ id, basis, design, designRun }} />
      <Stack gap="md">
        <SaveFault />
        <Group justify="space-between" gap="sm" mih={24}>
          <Verdict design={design} />
          {designRun.run && <LastRun run={designRun.run} />}
        </Group>
        <div className={classes.stage}>
          <Section
            title="Timeline"
            hint={
              canEdit &&
              'Drag a point or a level stretch. Double-click to add a point, and press Delete to remove it.'
            }
          >
            <Timeline cursor={cursor} />
          </Section>
          <Section title={basis.machine.name} actions={cursorField}>
            <CrossSection basis={basis} time={cursor.time} />
          </Section>
        </div>
        <Shortfalls design={design} />
        {designRun.run?.reason && (
          <ErrorAlert
            title={`${designRun.run.name} ended early`}
            error={new Error(designRun.run.reason)}
          />
        )}
        <Section
          title="Points"
          hint="An empty cell is interpolated."
          actions={<AddPointButton time={cursor.time} />}
        >
          <PointTable />
        </Section>
        <Section title="Settings">
          <Settings basis={basis} />
        </Section>
        {margins && (
          <>
            <Section title="Margins" isStale={!design.isCurrent}>
              <MarginCharts margins={margins} cursor={cursor} />
            </Section>
            <Section
              title="Circuits"
              hint="The current, and dashed the voltage, in a frame that spans plus and minus the ratings."
              isStale={!design.isCurrent}
            >
              <CircuitCharts margins={margins} cursor={cursor} />
            </Section>
          </>
        )}
      </Stack>
    </>
  );
}
