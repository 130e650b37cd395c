import { Checkbox, Divider, Progress, Stack, Switch, Text } from '@mantine/core';
import { IconChevronDown, IconChevronRight, IconCurrentLocation } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { GraphGroup, GraphTemplate } from '../../../model/graphs/template.ts';
import { inOrder, isMapped } from '../arrangement.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { locateCard } from '../locate.ts';
import { useGroups } from '../queries.ts';
import { changeLayout, hideGraphs, useLayout } from '../settings.ts';
import classes from './drawer.module.css';
import type { LabelledFile } from '../fileLabels.ts';

interface GraphsTabProps {
  graphs: GraphTemplate[];
  shown: GraphTemplate[];
  files: LabelledFile[];
}

/** Shows or hides these graphs, and is half ticked while only some are hidden. */
function Visibility({ graphs, label }: { graphs: GraphTemplate[]; label: ReactNode }): ReactNode {
  const { hiddenGraphs } = useLayout();
  const ids = graphs.map(({ id }) => id);
  const visible = ids.filter((id) => !hiddenGraphs.includes(id)).length;
  return (
    <Checkbox
      className={classes.choice}
      label={label}
      disabled={ids.length === 0}
      checked={visible > 0 && visible === ids.length}
      indeterminate={visible > 0 && visible < ids.length}
      onChange={() => hideGraphs(ids, visible === ids.length)}
    />
  );
}

function GroupSection({
  group,
  graphs,
  shown,
  files,
}: GraphsTabProps & { group: GraphGroup }): ReactNode {
  const [expanded, setExpanded] = useState(true);
  const mapped = graphs.filter((graph) => isMapped(graph, files)).length;
  const count = `${mapped} / ${graphs.length} mapped${files.length > 1 ? ' in at least one file' : ''}`;
  return (
    <div role="group" aria-label={group.name}>
      <div className={classes.row}>
        <Visibility graphs={graphs} label={<b>{group.name}</b>} />
        <IconButton
          label={`${expanded ? 'Collapse' : 'Expand'} ${group.name}`}
          icon={expanded ? IconChevronDown : IconChevronRight}
          onClick={() => setExpanded(!expanded)}
        />
      </div>
      <div className={classes.members}>
        <div className={classes.row}>
          {graphs.length > 0 && (
            <Progress w={64} size="sm" value={(100 * mapped) / graphs.length} aria-label={count} />
          )}
          <Text size="xs" c="dimmed">
            {graphs.length > 0 ? count : '(empty group)'}
          </Text>
        </div>
        {expanded &&
          graphs.map((graph) => (
            <div key={graph.id} className={classes.row}>
              <Visibility
                graphs={[graph]}
                label={
                  <Text span inherit c={isMapped(graph, files) ? undefined : 'dimmed'}>
                    <span className={classes.type}>[{graph.type.name}]</span> {graph.name}
                  </Text>
                }
              />
              <IconButton
                label={`Locate ${graph.name}`}
                icon={IconCurrentLocation}
                disabled={!shown.includes(graph)}
                onClick={() => locateCard(graph.id)}
              />
            </div>
          ))}
      </div>
    </div>
  );
}

export function GraphsTab({ graphs, shown, files }: GraphsTabProps): ReactNode {
  const { alwaysHideUnmapped } = useLayout();
  const groups = useGroups();
  const unmapped = graphs.filter((graph) => !isMapped(graph, files)).length;
  return (
    <Stack>
      <Switch
        label="Always hide unmapped graphs"
        checked={alwaysHideUnmapped}
        onChange={(event) => changeLayout({ alwaysHideUnmapped: event.currentTarget.checked })}
      />
      <Visibility graphs={graphs} label={`${graphs.length} graphs total, ${unmapped} unmapped`} />
      <Divider />
      {groups.map((group) => (
        <GroupSection
          key={group.id}
          group={group}
          graphs={inOrder(
            graphs.filter((graph) => graph.group.id === group.id),
            null,
          )}
          shown={shown}
          files={files}
        />
      ))}
    </Stack>
  );
}
