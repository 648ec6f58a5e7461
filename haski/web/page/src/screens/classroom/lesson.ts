import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Lesson } from "../../runtime/classroom/lesson";

export const LessonContext = createContext<Lesson | null>(null);

/** Null unless the page comes from a class. */
export const useLesson = () => useContext(LessonContext);

export const taskOf = (route = "") => (route.startsWith("task=") ? route.slice("task=".length) : null);

export function useIsClosed(): (route: string | undefined) => boolean {
  const closed = useLesson()?.state.closed ?? [];
  return (route) => closed.includes(taskOf(route) ?? "");
}
