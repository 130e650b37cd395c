import { IconHourglassEmpty } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../components/EmptyState.tsx';

export function NotAvailable(): ReactNode {
  return <EmptyState icon={IconHourglassEmpty} title="Not available in this version" />;
}
