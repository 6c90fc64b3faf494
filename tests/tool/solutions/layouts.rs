//! Right solutions of several files, as editors and build tools lay them out.

use crate::harness::*;

pub struct Project {
    /// The commands that build and run it, with `; ` between them. There are none if only HDU's
    /// compilers or an editor would take it.
    pub commands: &'static str,
    /// The name and the text of each file. The program comes first.
    pub files: Vec<(&'static str, String)>,
    pub is_graded_as_a_folder: bool,
    pub is_graded_alone: bool,
}

impl Project {
    fn of(commands: &'static str, files: &[(&'static str, &str)]) -> Self {
        let files = files.iter().map(|&(name, text)| (name, text.to_owned())).collect();
        Self { commands, files, is_graded_as_a_folder: true, is_graded_alone: true }
    }

    /// It has what looks like a second program at its top, so its folder would be a flat class.
    fn with_two_programs(self) -> Self {
        Self { is_graded_as_a_folder: false, ..self }
    }

    /// It needs more than the code in and below the folder of its program.
    fn only_in_a_class(self) -> Self {
        Self { is_graded_as_a_folder: false, is_graded_alone: false, ..self }
    }

    pub fn write(&self, scratch: &Scratch, folder: &str) {
        self.files.iter().for_each(|(name, text)| scratch.write(format!("{folder}{name}"), text));
    }
}

/// The right solution in Python, as a module with a function `solve`.
pub fn python_module() -> String {
    let body: String = PYTHON.lines().map(|line| format!("    {line}\n")).collect();
    format!("\"\"\"A solver.\"\"\"\nLIMIT = 100\n\ndef solve():\n{body}")
}

pub fn python() -> Vec<Project> {
    let main = |import: &str| format!("{import}\n\nif __name__ == '__main__':\n    solve()\n");
    let module = &python_module();
    let script = "print('made by a tool')";
    vec![
        Project::of(
            "python main.py",
            &[("main.py", &main("from solver import solve")), ("solver.py", module)],
        ),
        Project::of(
            "python main.py",
            &[
                ("main.py", PYTHON),
                ("venv/pyvenv.cfg", ""),
                ("venv/lib/site-packages/pip/__main__.py", script),
                ("__pycache__/a.py", script),
                ("node_modules/gyp/a.py", script),
            ],
        ),
        // The virtual environment was made in the project's own folder.
        Project::of(
            "python main.py",
            &[("main.py", PYTHON), ("pyvenv.cfg", ""), ("Lib/a.py", script)],
        ),
        Project::of(
            "python src/main.py",
            &[("src/main.py", PYTHON), ("pyvenv.cfg", ""), ("bin/a.py", script)],
        ),
        Project::of(
            "python -m src.main",
            &[
                ("src/main.py", &main("from src.maze import (\n    solve,\n)")),
                ("src/maze/__init__.py", "from .search import solve"),
                ("src/maze/search.py", module),
            ],
        ),
        Project::of("python hw3/main.py", &[("hw3/main.py", PYTHON), ("heapq.py", "LIMIT = 1")]),
        Project::of(
            "python -m maze",
            &[("maze/__main__.py", &main("from .maze import solve")), ("maze/maze.py", module)],
        ),
        Project::of(
            "python -m hw.maze",
            &[
                (
                    "hw/maze/__main__.py",
                    "from ..search import solve\nimport hw.search\nstatus = solve()",
                ),
                ("hw/__init__.py", ""),
                ("hw/search.py", module),
            ],
        ),
        Project::of(
            "python main.py",
            &[
                (
                    "main.py",
                    &main(
                        "SIZE = 9\nsolve = lambda: __import__('importlib').import_module('solver').solve()",
                    ),
                ),
                ("solver.py", &format!("from main import SIZE\n{module}")),
            ],
        ),
        // Here `maze` is the program, and also a name in its module.
        Project::of(
            "python maze.py",
            &[
                ("maze.py", "from solver import maze\nif __name__ == '__main__':\n    maze()\n"),
                ("solver.py", &format!("{module}def maze():\n    import maze\n    solve()\n")),
            ],
        ),
        Project::of(
            "python -m hw3.main",
            &[("hw3/main.py", &main("from solver import solve")), ("solver.py", module)],
        )
        .only_in_a_class(),
    ]
}

pub fn c_and_cpp() -> Vec<Project> {
    let main = |header: &str| format!("#include {header}\nint main() {{ solve(); }}\n");
    let header = "#pragma once\nint solve();\n";
    // These are quick to build, and answer only the sample.
    let unit =
        &format!("#include <stdio.h>\nint solve() {{ return !printf({SAMPLE_ANSWER:?}); }}\n");
    let with_header = &main("\"maze.h\"");
    let made = "int main() {}";
    vec![
        Project::of(
            "g++ main.cpp maze.cpp -o a; ./a",
            &[("main.cpp", with_header), ("maze.h", header), ("maze.cpp", unit)],
        ),
        Project::of(
            "g++ main.cpp -o a; ./a",
            &[
                ("main.cpp", &format!("{unit}int main() {{ solve(); }}")),
                ("cmake-build-debug/CMakeCache.txt", ""),
                ("cmake-build-debug/_deps/a.cpp", made),
                // CMake was also run in the project's own folder.
                ("CMakeCache.txt", ""),
                ("CMakeFiles/3.25/CompilerIdCXX/CMakeCXXCompilerId.cpp", made),
            ],
        ),
        Project::of(
            "g++ -Iinclude src/main.cpp src/maze.cc -o a; ./a",
            &[
                ("src/main.cpp", &main("<hw/maze.h>\n#include \"hw/maze.h\"")),
                ("include/hw/maze.h", header),
                ("src/maze.cc", &format!("#include \"../include/hw/maze.h\"\n{unit}")),
            ],
        ),
        Project::of(
            "g++ main.cpp -o a; ./a",
            &[("main.cpp", &main("\"maze.cpp\"")), ("maze.cpp", unit)],
        ),
        // Both files must agree on the name `index`.
        Project::of(
            "",
            &[
                (
                    "main.c",
                    "#include <string.h>\n#include \"-m.h\"\nvoid main() { solve(); index = 1; }",
                ),
                ("-m.h", "extern int index; int solve(void);"),
                ("-m.c", &C.replace("int main(void)", "int index; int solve(void)")),
            ],
        ),
        Project::of(
            "g++ main.cpp bfs.cpp -o a; ./a",
            &[
                ("main.cpp", with_header),
                ("maze.h", header),
                ("bfs.cpp", unit),
                ("tempCodeRunnerFile.cpp", "oops"),
                ("old/bfs.cpp", "int solve() { return 1; }"),
            ],
        ),
        Project::of(
            "gcc main.c lib/bfs.c -o a; ./a",
            &[("main.c", "int solve(); int main() { solve(); }"), ("lib/bfs.c", unit)],
        ),
        Project::of(
            "g++ main.cpp bfs.cpp -o a; ./a",
            &[
                ("main.cpp", "int solve(); int main() { solve(); }"),
                ("bfs.cpp", &format!("{unit}#ifdef TEST\nint main() {{}}\n#endif\n")),
            ],
        )
        .with_two_programs(),
        Project::of(
            "gcc -c bfs.c; g++ main.cpp bfs.o -o a; ./a",
            &[
                ("main.cpp", "extern \"C\" int solve(); int main() { solve(); }"),
                ("bfs.c", &format!("int new;\n{unit}")),
            ],
        ),
        Project::of(
            "g++ main.cpp maze.c -o a; ./a",
            &[("main.cpp", with_header), ("maze.h", header), ("maze.c", unit)],
        ),
        Project::of(
            "g++ -Iinclude main.cpp -o a; ./a",
            &[("main.cpp", &main("\"search.h\"")), ("include/search.h", unit)],
        ),
        Project::of("", &[("main.cpp", with_header), ("Maze.h", unit)]),
        Project::of(
            "",
            &[
                (
                    "hw/hw.cpp",
                    &format!(
                        "#include \"stdafx.h\"\n{unit}int _tmain(int, _TCHAR **) {{ return solve(); }}"
                    ),
                ),
                ("hw/stdafx.h", "#pragma once\n#include \"targetver.h\"\n#include <tchar.h>\n"),
                ("hw/stdafx.cpp", "#include \"stdafx.h\"\n"),
                ("hw/targetver.h", "#pragma once\n#include <SDKDDKVer.h>\n"),
            ],
        ),
        Project::of(
            "g++ main.cpp -o a; ./a",
            &[
                (
                    "main.cpp",
                    "#define ONCE do {\n#define PART \"part.h\"\n#include PART\nint main() { ONCE solve(); } while (0); }",
                ),
                ("part.h", unit),
            ],
        ),
        Project::of(
            "gcc -fcommon main.c bfs.c -o a; ./a",
            &[
                ("main.c", "#include \"size.h\"\nint main() { n = 1; solve(); return m - 1; }"),
                ("size.h", "int n, m; int solve();"),
                (
                    "bfs.c",
                    &format!("#include \"size.h\"\n{}", unit.replace("return", "m = n; return")),
                ),
            ],
        ),
        // Only one of the sources shows that `read` is a member.
        Project::of(
            "",
            &[
                ("main.cpp", "#include \"maze.h\"\nvoid main() { Maze maze; maze.read(); }"),
                ("maze.h", "struct Maze { void read(); };"),
                (
                    "maze.cpp",
                    &format!("#include \"maze.h\"\n{unit}void Maze::read() {{ solve(); }}"),
                ),
            ],
        ),
        Project::of(
            "g++ main.cpp lib/maze.cpp -o a; ./a",
            &[
                ("main.cpp", "int solve(), print(); int main() { return solve() + print(); }"),
                ("lib/maze.cpp", "#include \"my heap.cpp\"\nint solve() { return 0; }"),
                ("lib/my heap.cpp", &unit.replace("solve", "print")),
                ("tests/mock.cpp", "#include <gtest/gtest.h>\nint solve() { return 1; }"),
            ],
        ),
        Project::of(
            "gcc main.c -o a; ./a",
            &[("main.c", &main("\"table.def\"")), ("table.def", unit)],
        )
        .only_in_a_class(),
    ]
}

pub fn java() -> Vec<Project> {
    let main = |opening: &str, class: &str| {
        format!(
            "{opening} public class Main {{ public static void main(String[] a) {{ {class}.solve(); }} }}"
        )
    };
    let solver = |opening: &str| {
        format!(
            "{opening} {{ public static void solve() {{ System.out.print({SAMPLE_ANSWER:?}); }} }}"
        )
    };
    let in_hw = &solver("package hw; class Solver");
    let test = "import org.junit.Test; class SolverTest {}";
    let several = "class Early { void main(int n) {} Object o = new Object() { void main() {} }; }
        class Outer { static class Inner { public static void main(String[] a) {
            new Runnable() { public void run() { Main.solve(); } }.run(); } } }";
    vec![
        Project::of(
            "javac hw/Main.java; java hw.Main",
            &[("hw/Main.java", &main("package hw;", "Solver")), ("hw/Solver.java", in_hw)],
        ),
        Project::of(
            "javac -d . Main.java Solver.java; java hw.Main",
            &[("Main.java", &main("package hw;", "Solver")), ("Solver.java", in_hw)],
        ),
        Project::of(
            "javac -d . src/java/hw/Main.java src/java/hw/Maze/solver.java; java hw.Main",
            &[
                ("src/java/hw/Main.java", &main("package hw; import hw.Maze.*;", "solver")),
                ("src/java/hw/Maze/solver.java", &solver("package hw.Maze; public class solver")),
                ("src/java/module-info.java", "module hw { requires org.junit; }"),
            ],
        ),
        Project::of(
            "javac Main.java Helpers.java; java Main",
            &[
                ("Main.java", &main("", "Solver")),
                ("Helpers.java", &solver("class Solver")),
                ("SolverTest.java", test),
            ],
        ),
        Project::of(
            "javac Main.java Structures.java; java Main",
            &[
                ("Main.java", &main("import java.util.*;", "new Queue()")),
                ("Structures.java", &solver("class Queue")),
            ],
        ),
        Project::of(
            "javac Solution.java; java Outer$Inner",
            &[("Solution.java", several), ("Main.java", &solver("class Main"))],
        ),
    ]
}

pub fn rust() -> Vec<Project> {
    let answer = &format!("pub const TEXT: &str = {SAMPLE_ANSWER:?};");
    let main = |opening: &str| format!("{opening} fn main() {{ print!(\"{{}}\", answer::TEXT) }}");
    let cargo = "cargo run --quiet --offline";
    // Only the 2018 edition takes both of these.
    let of_2018 = "async fn f() { let _: Option<&u8> = [1].into_iter().next(); }";
    vec![
        Project::of(
            "rustc src/main.rs -o a; ./a",
            &[
                ("src/main.rs", &main("mod answer;")),
                ("src/answer/mod.rs", answer),
                ("target/CACHEDIR.TAG", ""),
                ("target/debug/build/a.rs", "fn main() {}"),
            ],
        ),
        Project::of(
            cargo,
            &[
                ("src/main.rs", &main("use my_maze::answer;")),
                ("Cargo.toml", "[package] # homework\nname = 'my-maze'\nedition = '2021'\n"),
                ("src/lib.rs", "pub mod answer;"),
                ("src/answer.rs", answer),
            ],
        ),
        Project::of(
            cargo,
            &[
                ("src/bin/hdu/main.rs", &main(of_2018)),
                (
                    "Cargo.toml",
                    "package = { name = 'hw', edition = '2018' }\nlib.name = 'answer'\n",
                ),
                ("src/lib.rs", "#[path = \"parts/one.rs\"] mod text; pub use text::*;"),
                ("src/parts/one.rs", answer),
            ],
        ),
    ]
}
