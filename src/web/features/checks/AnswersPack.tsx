import { Button, Group, Kbd, Stack, Text, TextInput } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { MIN_ALERT_ID_LENGTH } from '../../../domain/checks/answers-report.ts';
import { SHOWN_VALUES } from '../../../domain/checks/names.ts';
import { SHOWN_CHOICES } from '../../../domain/checks/shown-choices.ts';
import { Status } from '../../ui/tones.tsx';
import { PackLabel } from '../test-packs/PackLabel.tsx';
import classes from './answers.module.css';
import { isAlertIdTooShort, type OpenPack } from './answers-state.ts';
import { CitedCalls } from './CheckSteps.tsx';
import type { Choice } from './saved-choices.ts';
import { useSingleKey } from './use-single-key.ts';
import { ViewTitle } from './ViewTitle.tsx';

const MAX_ALERT_ID_LENGTH = 200;

/** "Arrived" is not green, because green would suggest that the pack is good. */
function Arrival({ graded }: OpenPack): ReactNode {
  return (
    <Stack gap={4} align="flex-start" role="status">
      {graded?.arrived ? (
        <Status tone="info" icon={IconSend}>
          Arrived
        </Status>
      ) : (
        <Status tone="idle">Waiting for your G110</Status>
      )}
      {graded?.actual && !graded.arrived && (
        <>
          <Text size="sm" c="var(--warn)">
            {graded.actual}
          </Text>
          <CitedCalls {...graded} />
        </>
      )}
    </Stack>
  );
}

function AlertIdField({ choice, onChoose }: { choice: Choice; onChoose(choice: Choice): void }): ReactNode {
  const [isTyping, setTyping] = useState(false);
  return (
    <TextInput
      name="alertId"
      type="text"
      size="sm"
      label="Alert ID"
      description={`If your software showed one. Its last ${MIN_ALERT_ID_LENGTH} characters are enough.`}
      error={!isTyping && isAlertIdTooShort(choice) && `Enter at least ${MIN_ALERT_ID_LENGTH} letters or digits.`}
      autoComplete="off"
      spellCheck={false}
      maxLength={MAX_ALERT_ID_LENGTH}
      value={choice.alertId ?? ''}
      onChange={({ target }) => {
        setTyping(true);
        onChoose({ ...choice, alertId: target.value });
      }}
      onBlur={() => setTyping(false)}
    />
  );
}

interface Props {
  pack: OpenPack;
  title: string;
  nextLabel: string;
  onChoose(choice: Choice): void;
  onNext(): void;
}

/** One pack: its barcode, whether its call has arrived, and what the software showed. */
export function AnswersPack({ pack, title, nextLabel, onChoose, onNext }: Props): ReactNode {
  const { label, choice } = pack;
  const form = useRef<HTMLFormElement>(null);
  const onKeyDown = useSingleKey((key) => {
    const shown = SHOWN_VALUES[Number(key) - 1];
    if (!shown) return;
    flushSync(() => onChoose({ ...choice, shown }));
    form.current?.querySelector<HTMLElement>(shown === 'UNKNOWN' ? '[name=alertId]' : ':checked')?.focus();
  });
  return (
    <form
      ref={form}
      className={classes.pack}
      aria-label={title}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        onNext();
      }}
    >
      <Stack gap="xs">
        <ViewTitle>{title}</ViewTitle>
        <PackLabel pack={label} large />
      </Stack>
      <Stack gap="sm">
        <Arrival {...pack} />
        <fieldset className={classes.choices}>
          <legend>What did your software show?</legend>
          {SHOWN_VALUES.map((shown, index) => (
            <label key={shown} className={classes.choice}>
              <input
                type="radio"
                name="shown"
                checked={choice?.shown === shown}
                aria-keyshortcuts={String(index + 1)}
                onChange={() => onChoose({ ...choice, shown })}
              />
              <span>
                <b>{SHOWN_CHOICES[shown].label}</b> <small>{SHOWN_CHOICES[shown].hint}</small>
              </span>
              <Kbd aria-hidden>{index + 1}</Kbd>
            </label>
          ))}
        </fieldset>
        {choice?.shown === 'UNKNOWN' && <AlertIdField choice={choice} onChoose={onChoose} />}
        <Group gap="sm">
          <Button type="submit" variant={choice ? 'filled' : 'default'}>
            {nextLabel}
          </Button>
          <Text size="xs" c="dimmed">
            With the keyboard: press a number, then Enter.
          </Text>
        </Group>
      </Stack>
    </form>
  );
}
