// Every other form uses `useApiForm`. This one does not, because its two libraries would be a quarter of the first page's script.
import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type ChangeEvent, type FormEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { ApiError } from '../../../contract/errors.ts';
import { supplierSession } from '../../api/session.ts';
import { InvalidFields } from '../../ui/form/InvalidFields.tsx';
import { PasswordInput } from '../../ui/form/PasswordInput.tsx';
import { TextLink } from '../../ui/links.tsx';
import { SignInEndedNotice } from '../../ui/SignInEndedNotice.tsx';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import type { Credentials, OnStep } from '../second-factor/use-sign-in-step.ts';
import type { Refusal } from './attempt-sign-in.ts';

const LABELS = { email: 'E-mail address', password: 'Password' };
const NOTHING_TYPED: Credentials = { email: '', password: '' };

const loadRest = () => import('./attempt-sign-in.ts');

export function PasswordForm({ onStep }: { onStep: OnStep }): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState(NOTHING_TYPED);
  const [refusal, setRefusal] = useState<Refusal>({ failures: 0 });
  const [attempts, setAttempts] = useState({ ended: 0, isRunning: false });
  const summary = useRef<HTMLDivElement>(null);
  useEffect(() => void (attempts.ended > 0 && summary.current?.focus()), [attempts.ended]);

  function startAgain(): void {
    setTyped(NOTHING_TYPED);
    setRefusal({ failures: 0 });
  }

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (attempts.isRunning) return;
    setAttempts({ ...attempts, isRunning: true });
    const { failures } = refusal;
    const result = await loadRest().then(
      ({ attemptSignIn }) => attemptSignIn(typed, failures, startAgain),
      () => ({
        failures,
        failure: new ApiError(0, 'The portal could not be reached. Check your connection, and reload the page.'),
      }),
    );
    setAttempts({ ended: attempts.ended + 1, isRunning: false });
    if ('step' in result) onStep(result.step);
    else setRefusal(result);
  }

  const fieldOf = (name: keyof Credentials) => ({
    id: id + name,
    name,
    label: LABELS[name],
    required: true,
    value: typed[name],
    error: refusal.fields?.[name],
    onChange({ currentTarget: { value } }: ChangeEvent<HTMLInputElement>): void {
      setTyped((before) => ({ ...before, [name]: value }));
      setRefusal((before) => ({ ...before, fields: { ...before.fields, [name]: undefined } }));
      // The rest loads while the person types. `submit` reports a failure.
      loadRest().catch(() => {});
    },
  });
  const [email, password] = [fieldOf('email'), fieldOf('password')];
  const { failure, explanation, isWaiting } = refusal;
  return (
    <form onSubmit={submit} noValidate>
      <Stack>
        <InvalidFields fields={[email, password]} ref={summary} />
        {explanation ? (
          <Notice tone={isWaiting ? 'info' : 'bad'} title={explanation.title} ref={summary}>
            {explanation.text}
          </Notice>
        ) : (
          <ErrorNotice error={failure ?? null} ref={summary} />
        )}
        <SignInEndedNotice store={supplierSession} />
        <TextInput {...email} autoComplete="username" inputMode="email" autoCapitalize="none" spellCheck={false} />
        <PasswordInput {...password} autoComplete="current-password" />
        <Group>
          <Button type="submit" size="md" loading={attempts.isRunning}>
            Sign in
          </Button>
          <TextLink to="/password-reset">Forgot your password?</TextLink>
        </Group>
      </Stack>
    </form>
  );
}
