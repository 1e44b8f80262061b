import { createContext } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

export const ThemeContext = createContext<Theme>("light");

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (darkSystem.matches ? "dark" : "light");
const chosenTheme = (): Theme => (localStorage.getItem("theme") as Theme | null) ?? systemTheme();

/** The system's, until the user switches. Switching back follows the system again. */
export function useTheme(): [Theme, () => void] {
  const [theme, setTheme] = useState(chosenTheme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  useLayoutEffect(() => darkSystem.addEventListener("change", () => setTheme(chosenTheme())), []);
  const toggle = (): void => {
    const other = theme === "dark" ? "light" : "dark";
    if (other === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", other);
    setTheme(other);
  };
  return [theme, toggle];
}
