import { Button, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { notifySuccess } from '../api/notifications.ts';
import { sendFeedback } from '../api/site.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { fieldErrors, hasFieldErrors, required } from '../components/formErrors.ts';

export function FeedbackDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({
    initialValues: { message: '' },
    validate: { message: required('Message') },
  });
  const send = useMutation({
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: { showsError: hasFieldErrors },
    mutationFn: (message: string) => sendFeedback({ body: { message, page: location.pathname } }),
    onSuccess({ mailed }) {
      notifySuccess(
        mailed
          ? 'Thank you. Your feedback has been sent.'
          : 'Thank you. Your feedback is stored on this server, but no e-mail went to its administrator.',
      );
      onClose();
    },
  });
  return (
    <Dialog title="Send feedback" edited={form.isDirty()} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit(({ message }) => send.mutate(message))}>
        <Textarea
          label="Message"
          description="It goes to the people who run this server, with your name, your e-mail address and the page that you are on."
          autosize
          minRows={5}
          maxRows={12}
          data-autofocus
          {...form.getInputProps('message')}
        />
        <DialogActions onCancel={onClose}>
          <Button type="submit" loading={send.isPending}>
            Send
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
