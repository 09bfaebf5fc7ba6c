import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef } from 'react';
import { type FieldValues, get, type Path, type UseFormReturn } from 'react-hook-form';
import type { ProtocolDraft } from '../../../contract/baseline.ts';
import { isSameInput } from '../../ui/form/compare-input.ts';
import { type DraftId, readDraft, saveDraft } from './protocol-drafts.ts';
import { applyEdits, type Section, withEdit, withReset } from './protocol-edits.ts';

interface SavedDraft {
  /** The revision of the results in the form. */
  revision(): string;
  /** Takes over a newer draft from the server at once, without waiting for a render. */
  follow(draft: ProtocolDraft): void;
  reset(sections?: Section[]): void;
}

/** Keeps a form equal to the server's draft plus the saved edits, which other tabs can change too. */
export function useSavedDraft<Values extends FieldValues>(
  fields: UseFormReturn<Values>,
  id: DraftId,
  draft: ProtocolDraft,
): SavedDraft {
  const followed = useRef(draft);
  function follow(next = followed.current): void {
    followed.current = next;
    const values: FieldValues = applyEdits(next, readDraft(id));
    if (isSameInput(values, fields.getValues())) return;
    const invalid = Object.keys(fields.formState.errors) as Path<Values>[];
    fields.reset(values as Values, { keepErrors: true });
    if (invalid.length > 0) void fields.trigger(invalid);
  }
  const onDraft = useEffectEvent(follow);
  useEffect(() => onDraft(draft), [draft]);
  useWindowEvent('storage', () => follow());

  const onInput = useEffectEvent((path: Path<Values>) => {
    saveDraft(id, withEdit(followed.current, readDraft(id), path, get(fields.getValues(), path, '')));
    if (fields.getFieldState(path).invalid) void fields.trigger(path);
  });
  useEffect(() => fields.watch((_values, { name }) => name && onInput(name)).unsubscribe, [fields]);

  return {
    revision: () => followed.current.revision,
    follow,
    reset(sections) {
      saveDraft(id, withReset(followed.current, readDraft(id), sections));
      follow();
    },
  };
}
