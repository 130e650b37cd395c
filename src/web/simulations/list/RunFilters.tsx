import { NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { STATUS_LABELS, type ListView } from './useListAddress.ts';

const TYPING_MS = 250;
const STATUS_OPTIONS = [
  { value: '', label: 'Any status' },
  ...Object.entries(STATUS_LABELS).map(([value, label]) => ({ value, label })),
];

interface Props extends Omit<ListView, 'page'> {
  onChange: (change: Partial<ListView>) => void;
}

export function RunFilters({ search, status, onChange }: Props): ReactNode {
  const searchBox = useRef<HTMLInputElement>(null);
  const searchFor = useDebouncedCallback(
    (text: string) => onChange({ search: text.trim() }),
    TYPING_MS,
  );
  // The address also changes without typing, as on a click in the navigation.
  useEffect(() => {
    if (document.activeElement !== searchBox.current) searchBox.current!.value = search;
  }, [search]);
  return (
    <>
      <TextInput
        ref={searchBox}
        type="search"
        placeholder="Search simulations"
        aria-label="Search simulations"
        maxLength={200}
        w={{ base: 190, md: 240 }}
        leftSection={<IconSearch size={16} />}
        onChange={(event) => searchFor(event.currentTarget.value)}
      />
      <NativeSelect
        aria-label="Status"
        data={STATUS_OPTIONS}
        value={status ?? ''}
        onChange={({ currentTarget: { value } }) =>
          onChange({ status: (value || undefined) as ListView['status'] })
        }
      />
    </>
  );
}
