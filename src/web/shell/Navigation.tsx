import { Badge, Burger, Drawer, Popover, UnstyledButton } from '@mantine/core';
import { useDebouncedCallback, useDisclosure, useWindowEvent } from '@mantine/hooks';
import { IconDots } from '@tabler/icons-react';
import { Fragment, useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import {
  ENTRIES,
  entriesThatFit,
  FIRST_PLANNED,
  isActive,
  type NavigationEntry,
} from './navigationEntries.ts';
import classes from './shell.module.css';
import { useNewTabLink } from './useNewTabLink.ts';

const HEADER_HEIGHT = 64;
const RESIZE_DEBOUNCE_MS = 500;

function Entry({ entry, onOpen }: { entry: NavigationEntry; onOpen?: () => void }): ReactNode {
  const { label, path, icon: IconComponent, badge, newTab, planned } = entry;
  const [location] = useLocation();
  const newTabLink = useNewTabLink(path);
  const content = (
    <>
      <IconComponent size={planned ? 20 : 24} stroke={1.6} />
      {planned ? `[${planned}] ${label}` : label}
      {badge && (
        <Badge size="xs" className={classes.badge}>
          {badge}
        </Badge>
      )}
    </>
  );
  const shared = { className: classes.item, children: content };
  if (planned) return <UnstyledButton component="a" role="link" aria-disabled {...shared} />;
  if (newTab) return <UnstyledButton component="a" {...newTabLink} onClick={onOpen} {...shared} />;
  const current = isActive(entry, location) ? 'page' : undefined;
  return (
    <UnstyledButton
      component={Link}
      href={path}
      aria-current={current}
      onClick={onOpen}
      {...shared}
    />
  );
}

function Entries({
  entries,
  onOpen,
}: {
  entries: NavigationEntry[];
  onOpen?: () => void;
}): ReactNode {
  return entries.map((entry, index) => (
    <Fragment key={entry.path}>
      {index > 0 && entry === ENTRIES[FIRST_PLANNED] && <hr className={classes.divider} />}
      <Entry entry={entry} onOpen={onOpen} />
    </Fragment>
  ));
}

function Overflow({ entries }: { entries: NavigationEntry[] }): ReactNode {
  const [location] = useLocation();
  const [opened, { toggle, close }] = useDisclosure();
  return (
    <Popover opened={opened} onDismiss={close} position="right-end" trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton
          className={classes.item}
          aria-current={entries.some((entry) => isActive(entry, location)) || undefined}
          onClick={toggle}
        >
          <IconDots size={24} stroke={1.6} />
          More
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown className={classes.rows} p="xs" mah="95vh" style={{ overflowY: 'auto' }}>
        <Entries entries={entries} onOpen={close} />
      </Popover.Dropdown>
    </Popover>
  );
}

export function NavigationRail(): ReactNode {
  const [height, setHeight] = useState(innerHeight);
  useWindowEvent(
    'resize',
    useDebouncedCallback(() => setHeight(innerHeight), RESIZE_DEBOUNCE_MS),
  );
  const count = entriesThatFit(height - HEADER_HEIGHT);
  return (
    <nav className={classes.rail} aria-label="Sections">
      <Entries entries={ENTRIES.slice(0, count)} />
      {count < ENTRIES.length && <Overflow entries={ENTRIES.slice(count)} />}
    </nav>
  );
}

/** The drawer takes the place of the navigation rail on narrow screens. */
export function NavigationDrawer({ children }: { children: ReactNode }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Burger size="sm" hiddenFrom="sm" aria-label="Open navigation" onClick={open} />
      <Drawer opened={opened} onClose={close} position="left" size={320} title="Separatrix">
        {children}
        <nav className={classes.rows} aria-label="Sections">
          <Entries entries={ENTRIES} onOpen={close} />
        </nav>
      </Drawer>
    </>
  );
}
