def start():
    import os, sys
    name, top, program = sys.argv[1:]
    sys.argv = [program]
    folders = [os.path.dirname(program)]
    while len(folders[-1]) > len(top):
        folders.append(os.path.dirname(folders[-1]))
    # As in an editor, the folders around it are searched too, but after the standard library.
    sys.path[0] = folders[0]
    sys.path += [path for folder in folders[1:] for path in (folder, os.path.join(folder, "src"))]
    sys.path.append(os.path.join(folders[0], "src"))
    if name == "__main__.py":
        root = next(it for it in folders[1:] if not os.path.exists(it + "/__init__.py"))
        package = os.path.relpath(folders[0], root).replace(os.sep, ".")
        globals().update(__package__=package, __spec__=type(sys.__spec__)(package + ".__main__", None))
        # A module that is named like its package would hide the package.
        if os.path.exists(os.path.join(folders[0], package + ".py")):
            sys.path = [path for path in sys.path if path != folders[0]]
    # A traceback begins in the program, and not here.
    show = sys.excepthook
    sys.excepthook = lambda kind, error, trace: show(kind, error.with_traceback(trace.tb_next), trace.tb_next)
    globals()["__file__"] = program
    return compile(open(program, "rb").read(), program, "exec")

exec(globals().pop("start")())
