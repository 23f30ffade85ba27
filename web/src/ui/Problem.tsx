/** A message about something that went wrong, or nothing. */
export function Problem({ message }: { message?: string | null }) {
  if (!message) return null;
  return (
    <p class="problem" role="alert">
      {message}
    </p>
  );
}
