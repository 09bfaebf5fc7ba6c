import { useEffect, useRef, useState } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { refetch } from '../../api/queries.ts';
import { type Difference, findDifferences, isSameInput, mergeInput } from './compare-input.ts';

interface Revision {
  /** The revision of the values that the user has seen. */
  seen(): string | undefined;
  /** What a colleague changed. It is set after the server has refused a save. */
  differences: Difference[];
  onAnswer(isRefused: boolean): void;
}

/**
 * Keeps a form up to date with stored values that other people can change. A form without typed input follows them.
 * Otherwise the form stays as it is, so the server refuses the save, and only then are the two versions merged.
 */
export function useRevision<Values extends FieldValues>(
  fields: UseFormReturn<Values>,
  stored: FieldValues,
  revision: string | undefined,
): Revision {
  const seen = useRef(revision);
  const [wasRefused, setWasRefused] = useState(false);
  const [differences, setDifferences] = useState<Difference[]>([]);

  // The page may have missed a change while it had no connection.
  useEffect(() => {
    if (seen.current !== undefined) void refetch();
  }, []);

  useEffect(() => {
    if (revision === seen.current) return;
    const opened: FieldValues = fields.formState.defaultValues ?? {};
    const typed = fields.getValues();
    const found = findDifferences(opened, stored, typed);
    if (!wasRefused && found.length > 0 && !isSameInput(opened, typed)) return;
    seen.current = revision;
    fields.reset(stored as Values);
    fields.reset(mergeInput(opened, stored, typed) as Values, { keepDefaultValues: true });
    if (wasRefused) setDifferences(found);
    setWasRefused(false);
  });

  return {
    seen: () => seen.current,
    differences,
    onAnswer(isRefused) {
      setDifferences([]);
      setWasRefused(isRefused);
      if (isRefused) void refetch();
    },
  };
}
