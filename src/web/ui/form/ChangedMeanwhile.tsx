import type { ReactNode, Ref } from 'react';
import { Notice } from '../tones.tsx';
import classes from './changed-meanwhile.module.css';
import { changedLines, type Difference } from './compare-input.ts';
import type { ShownFields, Traits } from './use-field.ts';

function toText(value: unknown, { describe = String, describeList }: Traits): string {
  if (describeList && Array.isArray(value)) return describeList(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return [value ?? []]
    .flat()
    .map((item) => describe(String(item)))
    .join(', ');
}

interface Props {
  differences: Difference[];
  shown: ShownFields;
  ref: Ref<HTMLDivElement>;
}

/** Shows what a colleague changed while the form was open. */
export function ChangedMeanwhile({ differences, shown, ref }: Props): ReactNode {
  return (
    <Notice tone="bad" title="Not saved: this was changed after you opened it" ref={ref}>
      What you typed is kept. Check the changes, and then save again.
      {differences.map(({ name, before, now, isContested }) => {
        const field = shown.get(name);
        if (!field) return null;
        const texts = changedLines(toText(before, field), toText(now, field));
        return (
          <div key={name} className={classes.change}>
            <b>{field.label}</b>
            <dl>
              {['Before', 'Now'].map((term, index) => (
                <div key={term}>
                  <dt>{term}</dt>
                  <dd>{texts[index] || <i>Nothing</i>}</dd>
                </div>
              ))}
            </dl>
            {isContested
              ? 'You changed this too. If you save again, your version replaces this one.'
              : 'The form has this new value now.'}
          </div>
        );
      })}
    </Notice>
  );
}
