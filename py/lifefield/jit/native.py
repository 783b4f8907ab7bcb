"""The host outside a browser: wasmtime."""

import atexit
import ctypes
import struct
from importlib import import_module
from weakref import WeakSet

from lifefield.errors import LifeError
from lifefield.jit import wasm
from lifefield.jit.hosts import Content, Export

# By name, so that the site's build does not look for them.
wasmtime, ffi = import_module("wasmtime"), import_module("wasmtime._ffi")

CALL = ctypes.CFUNCTYPE(ctypes.c_void_p, *[ctypes.c_void_p] * 5)(
    ("wasmtime_func_call_unchecked", ffi.dll)
)
"""The C function behind `wasmtime.Func`, whose own checks take fifty times as long as this."""

VALUE_BYTES = 16
LONGEST_MEMORY = 2**32


LIVE_STORES: WeakSet[object] = WeakSet()


@atexit.register
def keep_stores() -> None:
    """Past this point a store's finaliser would find wasmtime's own modules torn down."""
    for store in LIVE_STORES:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(store))


class Wasmtime:
    def __init__(self, pages: int) -> None:
        config = wasmtime.Config()
        # Neither its thread pool nor its Mach ports would survive a fork.
        config.parallel_compilation = config.macos_use_mach_ports = False
        config.memory_may_move = False
        self.store = wasmtime.Store(wasmtime.Engine(config))
        LIVE_STORES.add(self.store)
        self.store.set_limits(instances=2**31)
        try:
            self.memory = wasmtime.Memory(
                self.store, wasmtime.MemoryType(wasmtime.Limits(pages, None))
            )
        except wasmtime.WasmtimeError as error:
            raise LifeError(
                "The engine reserves about 4 GB of addresses, though it uses far fewer. "
                "This process may not have so many: raise `ulimit -v`."
            ) from error
        self.start = ctypes.addressof(self.memory.data_ptr(self.store).contents)
        self.bytes = memoryview((ctypes.c_char * LONGEST_MEMORY).from_address(self.start)).cast("B")
        """All the addresses that the memory may grow into. Touching those past its end is fatal."""
        self.words = self.bytes.cast("i")

    def instantiate(self, module: bytes, parameters: list[bytes], result: bytes) -> Export:
        compiled = wasmtime.Module(self.store.engine, module)
        main = wasmtime.Instance(self.store, compiled, [self.memory]).exports(self.store)["main"]
        count = max(len(parameters), 1)
        values, trap = ctypes.create_string_buffer(VALUE_BYTES * count), ctypes.c_void_p()
        pack = struct.Struct("<" + "q8x" * len(parameters)).pack_into
        unpack = struct.Struct("<q" if result == wasm.I64 else "<i").unpack_from
        context = ctypes.cast(self.store._context(), ctypes.c_void_p)
        call = context, ctypes.byref(main._func), values, ctypes.c_void_p(count), ctypes.byref(trap)

        def export(*arguments: int) -> int:
            pack(values, 0, *arguments)
            if CALL(*call) or trap:
                raise failure(trap)
            value: int = unpack(values)[0]
            return value

        return export

    def word(self, address: int) -> int:
        return self.words[address >> 2]

    def set_word(self, address: int, value: int) -> None:
        self.words[address >> 2] = value

    def read(self, address: int, size: int) -> bytearray:
        return bytearray(self.bytes[address : address + size])

    def write(self, address: int, content: Content) -> None:
        self.bytes[address : address + len(content)] = content

    def grow(self, pages: int) -> int:
        return int(self.memory.grow(self.store, pages))


def failure(trap: ctypes.c_void_p) -> Exception:
    """The exception for a call that failed. Clears `trap` for the next call."""
    address, trap.value = trap.value, None
    if not address:
        return RuntimeError("wasmtime could not call a kernel")
    error: Exception = wasmtime.Trap._from_ptr(
        ctypes.cast(address, ctypes.POINTER(ffi.wasm_trap_t))
    )
    return RecursionError() if "call stack exhausted" in str(error) else error
