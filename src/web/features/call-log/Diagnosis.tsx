import { Stack, Text } from '@mantine/core';
import { IconBulb, IconFlask, IconSend } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { callLogRoutes } from '../../../contract/call-log.ts';
import type { Cause } from '../../../domain/diagnosis/causes.ts';
import type { Diagnosis } from '../../../domain/diagnosis/present.ts';
import type { Piece } from '../../../domain/diagnosis/visible.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { useApi } from '../../api/queries.ts';
import { TextLink } from '../../ui/links.tsx';
import { Status } from '../../ui/tones.tsx';
import { CONDITION_NAMES } from '../conditions/describe-conditions.ts';
import classes from './diagnosis.module.css';
import type { LoggedCall } from './logged-call.ts';

const SCANNER_CAUSES: Cause[] = [
  'CASE_INVERTED',
  'CASE_CHANGED',
  'KEYBOARD_LAYOUT',
  'MISSING_SEPARATOR',
  'EXTRA_CHARACTERS',
  'CHARACTER_LOST',
  'CHARACTER_CHANGED',
];

function HighlightedValue({ pieces }: { pieces: Piece[] }): ReactNode {
  if (pieces.length === 0) return 'nothing';
  return (
    <code>
      {pieces.map(({ text, differs, invisible }, place) => {
        const shown = invisible ? <span className={classes.invisible}>{text}</span> : text;
        return <Fragment key={place}>{differs ? <mark>{shown}</mark> : shown}</Fragment>;
      })}
    </code>
  );
}

function DiagnosisView({ diagnosis: { faults, values }, scope }: { diagnosis: Diagnosis; scope?: string }): ReactNode {
  return (
    <div className={classes.diagnosis} role="note" aria-label="Diagnosis">
      {faults.map(({ cause, title, explanation }) => (
        <div key={cause}>
          <Text fw={600}>{title}</Text>
          <Text size="sm">{explanation}</Text>
        </div>
      ))}
      {values.map(({ field, sent, held }) => (
        <div key={field}>
          <Text size="sm" fw={600} mb={4}>
            {field}
          </Text>
          <dl className={classes.values}>
            <dt>Sent</dt>
            <dd>
              <HighlightedValue pieces={sent} />
            </dd>
            {held && (
              <>
                <dt>Should be</dt>
                <dd data-held>
                  <HighlightedValue pieces={held} />
                </dd>
              </>
            )}
          </dl>
        </div>
      ))}
      {scope && <Text size="sm">{scope}</Text>}
      {faults.some(({ cause }) => SCANNER_CAUSES.includes(cause)) && (
        <Text size="sm">
          If this value came from a scanner, <TextLink to="/scanner-check">check the scanner’s settings</TextLink>.
        </Text>
      )}
    </div>
  );
}

export function CallDiagnosis({ call: { diagnosis } }: { call: LoggedCall }): ReactNode {
  if (!diagnosis) return null;
  const { packCount } = diagnosis;
  const scope = packCount > 1 ? `This is the first of ${formatCount(packCount)} packs with a diagnosis.` : undefined;
  return <DiagnosisView diagnosis={diagnosis} scope={scope} />;
}

/** Shows the cause for one pack of a bulk. The user can expand it to see the whole diagnosis. */
export function ItemDiagnosis({ diagnosis }: { diagnosis?: Diagnosis }): ReactNode {
  if (!diagnosis) return null;
  return (
    <details className={classes.item}>
      <summary>{diagnosis.faults.map(({ title }) => title).join('. ')}</summary>
      <DiagnosisView diagnosis={diagnosis} />
    </details>
  );
}

/** Fetches a call and shows its diagnosis, if it has one. */
export function DiagnosisById({ nmvsTrxId }: { nmvsTrxId: string }): ReactNode {
  const { data: call } = useApi(callLogRoutes.one, { params: { id: nmvsTrxId } });
  return call && <CallDiagnosis call={call} />;
}

/** For a row of the log: the causes, and the first value that differs. */
export function ShortDiagnosis({ diagnosis: { faults, values } }: { diagnosis: Diagnosis }): ReactNode {
  const [first] = values;
  return (
    <div className={classes.short}>
      {faults.map(({ cause, title }) => (
        <div key={cause} className={classes.cause}>
          <IconBulb size={15} aria-hidden />
          {title}
        </div>
      ))}
      {first && (
        <Text size="sm" lineClamp={2}>
          {first.field}: <HighlightedValue pieces={first.sent} />
        </Text>
      )}
    </div>
  );
}

/** Shows who sent the call, if it was the portal, and the conditions that affected it. */
export function CallBadges({
  sentByPortal,
  conditions = [],
}: Pick<LoggedCall, 'sentByPortal' | 'conditions'>): ReactNode {
  if (!sentByPortal && conditions.length === 0) return null;
  return (
    <Stack gap={4} mt={4} align="flex-start">
      {sentByPortal && (
        <Status tone="idle" icon={IconSend}>
          Sent by the portal
        </Status>
      )}
      {conditions.map((condition) => (
        <Status key={condition} tone="idle" icon={IconFlask}>
          Condition: {CONDITION_NAMES[condition].toLowerCase()}
        </Status>
      ))}
    </Stack>
  );
}
