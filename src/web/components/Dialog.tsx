import { Button, Group, Modal, Text, type ModalProps } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState, type ReactNode } from 'react';
import { allFieldsValid } from './fields/validity.ts';

interface Props extends Omit<ModalProps, 'opened'> {
  /** Whether closing would lose edits. Escape, the cross, a click outside and a reload then ask first. */
  edited?: boolean;
}

/**
 * Finds what gets the focus back afterwards: the control that opened the dialog, or its menu's
 * button.
 */
function findOpener(): HTMLElement | null {
  const focused = document.activeElement as HTMLElement | null;
  const menuButton = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : focused;
}

/**
 * A modal that is open for as long as it is mounted, so that its state starts afresh each time.
 * A form in it is not submitted while one of its fields holds an invalid entry.
 */
export function Dialog({ edited = false, onClose, ...modal }: Props): ReactNode {
  const [opener] = useState(findOpener);
  const [isAsking, setIsAsking] = useState(false);
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);
  useWindowEvent('beforeunload', (event) => edited && event.preventDefault());
  return (
    <>
      <Modal
        opened
        returnFocus={false}
        {...modal}
        closeOnEscape={!isAsking && modal.closeOnEscape !== false}
        onClose={edited ? () => setIsAsking(true) : onClose}
        onSubmitCapture={(event) => {
          if (allFieldsValid()) return;
          event.preventDefault();
          event.stopPropagation();
        }}
      />
      {isAsking && (
        <Dialog title="Discard your changes?" size="sm" onClose={() => setIsAsking(false)}>
          <Text size="sm">What you entered here has not been saved.</Text>
          <Group justify="flex-end" gap="sm" mt="lg">
            <Button variant="default" data-autofocus onClick={() => setIsAsking(false)}>
              Keep editing
            </Button>
            <Button color="red" onClick={onClose}>
              Discard
            </Button>
          </Group>
        </Dialog>
      )}
    </>
  );
}

export function DialogActions({
  onCancel,
  children,
}: {
  onCancel: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Group justify="flex-end" gap="sm" mt="lg">
      <Button variant="default" onClick={onCancel}>
        Cancel
      </Button>
      {children}
    </Group>
  );
}
