// Texture and surface objects, and the references that CUDA 12 removed.

#if __CUDALINT_TOOLKIT__ >= 12000
struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    int sRGB;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};
struct surfaceReference {
    cudaChannelFormatDesc channelDesc;
};
// The attributes let device code name a variable of these types that the host declares.
template <class T, int Shape = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {};
template <class T, int Shape = 1>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {};

#define __CUDALINT_BIND(Texture)                                                                   \
    cudaError_t cudaBindTexture(size_t *offset, Texture, const void *, size_t = UINT_MAX);         \
    cudaError_t cudaBindTexture2D(size_t *offset, Texture, const void *, size_t width,             \
                                  size_t height, size_t pitch);                                    \
    cudaError_t cudaBindTextureToArray(Texture, const cudaArray *);                                \
    cudaError_t cudaUnbindTexture(Texture);                                                        \
    cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, Texture);
#define __CUDALINT_BIND_AS(Texture, Format)                                                        \
    cudaError_t cudaBindTexture(size_t *offset, Texture, const void *, Format, size_t = UINT_MAX); \
    cudaError_t cudaBindTexture2D(size_t *offset, Texture, const void *, Format, size_t width,     \
                                  size_t height, size_t pitch);                                    \
    cudaError_t cudaBindTextureToArray(Texture, const cudaArray *, Format);                        \
    cudaError_t cudaBindTextureToMipmappedArray(Texture, const cudaMipmappedArray *, Format);
__CUDALINT_BIND(const textureReference &)
__CUDALINT_BIND(const textureReference *)
__CUDALINT_BIND_AS(const textureReference &, const cudaChannelFormatDesc &)
__CUDALINT_BIND_AS(const textureReference *, const cudaChannelFormatDesc *)
cudaError_t cudaGetTextureReference(const textureReference **, const void *symbol);
cudaError_t cudaGetSurfaceReference(const surfaceReference **, const void *symbol);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, const cudaArray *);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, const cudaArray *,
                                   const cudaChannelFormatDesc &);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *, const cudaArray *,
                                   const cudaChannelFormatDesc *);
#endif

// What a fetch yields: the element, or as many floats as it has channels.
template <class T, int Mode> struct __cudalint_texel {
    typedef T type;
};
template <class T> struct __cudalint_texel<T, cudaReadModeNormalizedFloat> {
    typedef float type;
};
#define __CUDALINT_CHANNELS(name, count)                                                           \
    template <> struct __cudalint_texel<name##count, cudaReadModeNormalizedFloat> {                \
        typedef float##count type;                                                                 \
    };
#define __CUDALINT_NORMALIZED(name)                                                                \
    __CUDALINT_CHANNELS(name, 1) __CUDALINT_CHANNELS(name, 2) __CUDALINT_CHANNELS(name, 4)
__CUDALINT_NORMALIZED(char)
__CUDALINT_NORMALIZED(uchar)
__CUDALINT_NORMALIZED(short)
__CUDALINT_NORMALIZED(ushort)

#define __CUDALINT_FETCH(name, ...)                                                                \
    template <class T> __device__ T name(cudaTextureObject_t, __VA_ARGS__);                        \
    template <class T> __device__ void name(T *, cudaTextureObject_t, __VA_ARGS__);                \
    template <class T, int Shape, cudaTextureReadMode Mode>                                        \
    __device__ typename __cudalint_texel<T, Mode>::type name(const texture<T, Shape, Mode> &,      \
                                                             __VA_ARGS__);
#define __CUDALINT_SAMPLE(name, Slope, ...)                                                        \
    __CUDALINT_FETCH(name, __VA_ARGS__)                                                            \
    __CUDALINT_FETCH(name##Lod, __VA_ARGS__, float)                                                \
    __CUDALINT_FETCH(name##Grad, __VA_ARGS__, Slope, Slope)
__CUDALINT_FETCH(tex1Dfetch, int)
__CUDALINT_FETCH(tex2Dgather, float, float, int = 0)
__CUDALINT_SAMPLE(tex1D, float, float)
__CUDALINT_SAMPLE(tex2D, float2, float, float)
__CUDALINT_SAMPLE(tex3D, float4, float, float, float)
__CUDALINT_SAMPLE(tex1DLayered, float, float, int)
__CUDALINT_SAMPLE(tex2DLayered, float2, float, float, int)
__CUDALINT_SAMPLE(texCubemap, float4, float, float, float)
__CUDALINT_SAMPLE(texCubemapLayered, float4, float, float, float, int)

#define __CUDALINT_SURFACE_OF(name, Surface, ...)                                                  \
    template <class T>                                                                             \
    __device__ T name##read(Surface, __VA_ARGS__, cudaSurfaceBoundaryMode = cudaBoundaryModeTrap); \
    template <class T>                                                                             \
    __device__ void name##read(T *, Surface, __VA_ARGS__,                                          \
                               cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                    \
    template <class T>                                                                             \
    __device__ void name##write(T, Surface, __VA_ARGS__,                                           \
                                cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
#define __CUDALINT_SURFACE(name, ...)                                                              \
    __CUDALINT_SURFACE_OF(name, cudaSurfaceObject_t, __VA_ARGS__)                                  \
    __CUDALINT_SURFACE_OF(name, const surfaceReference &, __VA_ARGS__)
__CUDALINT_SURFACE(surf1D, int)
__CUDALINT_SURFACE(surf2D, int, int)
__CUDALINT_SURFACE(surf3D, int, int, int)
__CUDALINT_SURFACE(surf1DLayered, int, int)
__CUDALINT_SURFACE(surf2DLayered, int, int, int)
__CUDALINT_SURFACE(surfCubemap, int, int, int)
__CUDALINT_SURFACE(surfCubemapLayered, int, int, int)
