// What an extension module needs to announce itself.
#pragma once

typedef struct _object PyObject;
typedef long Py_ssize_t;
struct PyMethodDef;
struct PyModuleDef {
    int m_base;
    const char *m_name, *m_doc;
    Py_ssize_t m_size;
    PyMethodDef *m_methods;
    void *m_slots, *m_traverse, *m_clear, *m_free;
};
#define PyModuleDef_HEAD_INIT 0
#define PyMODINIT_FUNC extern "C" PyObject *
PyObject *PyModule_Create(PyModuleDef *);
